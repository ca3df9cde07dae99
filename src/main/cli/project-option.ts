import { currentHome } from '../store'

export const PROJECT_OPTION = [
  '--project [dir]',
  'in one project only: that of this folder, or of the one given',
] as const

/** The folder that `--project` names, checked. */
export async function projectFolder(option: string | true | undefined): Promise<string | undefined> {
  if (option === undefined) return undefined
  const { findProject } = await import('../services/projects')
  return findProject(currentHome(), option === true ? '.' : option)
}
