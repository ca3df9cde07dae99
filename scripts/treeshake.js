// No module of src/main does anything by being loaded, so importing a name from a layer's index loads only
// the module that has it. Start-up time is mostly imports.
const OURS = /^(?!.*node_modules).*[\\/]src[\\/]main[\\/]/

export const treeshake = { moduleSideEffects: [{ test: OURS, sideEffects: false }] }
