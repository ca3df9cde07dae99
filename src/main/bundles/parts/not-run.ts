// Components that are listed, but that only their own host can run.
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import type { InertComponent } from '../model'
import { defined, objectOf } from '../values'

export function notRun(
  kind: 'app' | 'native-code' | 'other',
  name: string,
  path?: string,
  description?: string,
): InertComponent {
  return defined({ kind, name, description, path, status: 'not-run' })
}

export function readApps(folder: BundleFolder, files: TreeNode[]): InertComponent[] {
  return files.flatMap((file) => {
    const apps = folder.attempt(file.path, () => folder.json(file).apps)
    return Object.keys(objectOf(apps)).map((name) => notRun('app', name, file.path))
  })
}
