// No module of src/main is imported only for what it does on loading, so importing a name from a layer's
// index loads only the module that has it. Start-up time is mostly imports.
const OURS = /^(?!.*node_modules).*[\\/]src[\\/]main[\\/]/

export const treeshake = { moduleSideEffects: [{ test: OURS, sideEffects: false }] }
