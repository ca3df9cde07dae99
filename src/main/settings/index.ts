// Installed plugins, the config and a project's settings, laid over each other as one `Setup`.
export { isAmendment, isAsPublished } from './amend-server'
export { bundleOf } from './bundle-of'
export { contextOf, fromBundle, isSwitchedOn, serverId, sharesServers } from './contributions'
export { effectivePolicy } from './effective-policy'
export type { Effective, InstalledPlugin, PluginContext, ProjectTrust, Setup } from './model'
export { switchesOff } from './override-servers'
export {
  isOnIn,
  knownProjects,
  noteProject,
  readProjectSwitches,
  seenProjectsFile,
  type ProjectSwitches,
} from './project-switches'
export { NO_SETTINGS, projectTrust } from './project-trust'
export { chosenProjects, projectAt, projectEntry, projectRootOf, type Project } from './projects'
export { readSetup } from './read-setup'
export { policyFiles, setupStamper } from './stamp'
export { readWorkspaceSettings, workspaceSettingsFile } from './workspace'
