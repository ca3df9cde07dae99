import { actFor } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useProject } from '../../places/project'

/** Lets the user pick a folder, and gives the root of its project. */
export async function askForProject(): Promise<string | undefined> {
  const folder = await call('desktop.choosePath', { kind: 'folder' })
  return folder && (await actFor('projects.find', { folder }))?.value
}

export async function chooseProject(): Promise<void> {
  const project = await askForProject()
  if (project) useProject.setState({ project })
}
