// How a server's tool is called behind the gateway, and the table that remembers it.
export { aliasOf } from './alias'
export { assignNames, type NameClaim, type NameTable } from './assign'
export { giveNames, namesFile, readNames, tableOf, writeNames, type SavedNames } from './remembered'
export {
  byCodeUnits,
  LONGEST_NAME,
  nameClaimer,
  otherSpellings,
  SEPARATOR,
  spellName,
  spellPrefix,
} from './spelling'
export { adoptNames, exportNames, savedNamesSchema } from './transfer'
