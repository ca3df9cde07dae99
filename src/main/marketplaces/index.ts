// Catalogues of plugins, and their kept copies.
export { addedFolder, addedNames, readAdded } from './added'
export { identityOf, recogniseAddress, type Address } from './address'
export { changeAdded, fetchCopy } from './copies'
export type { Entry, Marketplace } from './model'
export { fetchIfRemote, findAdded, openMarketplace, readMarketplace, requireAddress, STARTER } from './open'
export { readCatalogueFile, readCatalogueFolder } from './read-catalogue'
export { resolveEntry } from './resolve-entry'
