// One adapter for each agent, the editing of its files, and what it has of its own.
export { MCP_PREFIXED, OUR_NAME, type Agent } from './adapter'
export {
  bodyOf,
  parseDocument,
  readDocument,
  readExactly,
  tableAt,
  valueIn,
  wrongShape,
  type Language,
  type SettingsDocument,
} from './config/document'
export { editedText, withEdits } from './config/edit'
export { saveDocument, untilSaved } from './config/save'
export { isFolder } from './folders'
export { readInventory } from './import/inventory'
export type { Inventory, TheirMarketplace, TheirPlugin, ToolRule, ToolRules } from './import/model'
export { samePluginAs, serverIdentity } from './import/overlap'
export { mapStrings } from './import/their-files'
export {
  gatewayCommand,
  hookCommand,
  launcherFile,
  refreshCommand,
  refreshLauncher,
  writeLauncher,
} from './launcher'
export { thisMachine } from './machine'
export {
  WRITTEN_FILES,
  type Ability,
  type Files,
  type OutsideFolder,
  type Place,
  type PluginFormat,
  type PreparedPlugin,
  type PreparedSkill,
  type PreparedSubagent,
  type RegisteredPlugin,
  type Setting,
} from './plugin-format'
export {
  gatewayEntry,
  gatewaySetting,
  launcherOf,
  nameTaken,
  readRegistration,
  startsLauncher,
  type Registration,
} from './registration'
export { findAgent, isFound, knownAgents, longestToolName, quirksOf } from './registry'
export { settingsEdits, settingsOf } from './settings'
export { readersOf, skillFolderPath } from './skill-folders'
