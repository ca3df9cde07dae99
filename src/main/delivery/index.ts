// Plans how each part of a plugin reaches each agent, and makes the disk match the plan.
export { agentOf, connectionOf, placeOf } from './connections'
export { spelt } from './generate/references'
export { awaitsUpgrade, hasLedger } from './has-ledger'
export {
  folderRecipient,
  ledgerFile,
  type Connection,
  type Fault,
  type Ledger,
  type TakenOver,
} from './ledger'
export { followUnannounced, hasLinkedEdits } from './linked-edits'
export { addConnection, adoptEntry, chooseSkillFolder, registrationOf, removeConnections } from './membership'
export { asLoaded } from './plan/as-loaded'
export { BYTES_PER_TOKEN, namesLine } from './plan/budget'
export { circumstancesOf, ownCopiesOf, type OwnCopies } from './plan/circumstances'
export type { Plan, PluginPlan } from './plan/model'
export { planFor } from './plan/plan'
export { needsGateway, routeOf, type Obstacle, type Route, type Shortfall } from './plan/routes'
export { otherTypedNames } from './plan/typed-names'
export { readLedger, readLedgerIfWhole } from './read-ledger'
export type { Inputs } from './reconcile/delivery'
export { changedKeys } from './reconcile/drift'
export { hasEveryFile } from './reconcile/held-parcels'
export { outdatedParcels } from './reconcile/outdated'
export { previewChanges } from './reconcile/preview'
export { reconcile, type Reconciled, type Wishes } from './reconcile/reconcile'
export { keyName } from './reconcile/written-setting'
