// The state folder: versions, records, the config and locks.
export { changeStore, type Store } from './change-store'
export { choicesStamp, noteAttemptedChange } from './choices-stamp'
export { cleanUp, unusedFiles } from './clean-up'
export {
  byId,
  configSchema,
  settingsSchema,
  SMALLEST_BUDGET,
  toolPolicySchema,
  type Config,
  type PluginEntry,
  type ProjectEntry,
  type Settings,
  type ToolPolicy,
} from './config-schema'
export { isBeingSaved, isLink, LONGEST_SAVE_MS, readConfig, refuseMissing } from './config'
export { automationDigests, automationState, awaitsApproval, isApproved } from './consent'
export { editConfig, editLockedConfig, type ConfigEdit } from './edit-config'
export { bareName, findById, idFinder } from './find-record'
export {
  alteredFiles,
  contentHashOf,
  fingerprintFile,
  fingerprintLink,
  fingerprintText,
  hasHash,
  localHashOf,
  type Fingerprints,
} from './fingerprints'
export {
  currentHome,
  dataFolder,
  keptFolder,
  ownerOf,
  recoveredFolder,
  rootOf,
  withRealPaths,
  type Home,
} from './home'
export { withFileLock, withStoreLock, type StoreLock } from './lock'
export { refuseLostRules } from './lost-rules'
export type { InstallRecord, Origin, Source, SourceOf, VersionRef } from './model'
export { emptyBundle, readVersion, receiptFile } from './receipts'
export {
  inInstallOrder,
  noteFinder,
  readRecordCopy,
  recordFromNewestReceipt,
  storedIds,
} from './record-copies'
export { indexFile, readAgain, readRecords, renewStore, writeRecords } from './records'
export {
  addRemovalNotes,
  keepUserFiles,
  readRemovalNotes,
  removalEdits,
  removalsFile,
  settleRemovals,
  unfinishedRemovals,
  withKeptValues,
  type RemovalNote,
} from './removals'
export { dropRemovedKey, keepRemovedKey, readRemovedKeys } from './removed-keys'
export { openScratch, stagingFolder, stateFolderOf, surveyScratch, withStaging } from './scratch'
export { anyObject, storedFile, type StoredFile } from './stored-file'
export { readTrust, trustFile, writeTrust } from './trust'
export { addedFiles, carryAddedFiles, editedFiles, setAside } from './user-files'
export {
  asideFolder,
  placedVersion,
  placeVersion,
  readFingerprints,
  recoveryPath,
  versionRoot,
} from './versions'
export { watchFolders } from './watch'
