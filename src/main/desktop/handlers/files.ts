import { listBundleFiles, readBundleFile, readLogo } from '../../services'
import type { Handlers } from './context'
import { readableRoot } from './shown-roots'

export const handlers: Handlers<'files'> = {
  'files.list': ({ root }) => listBundleFiles(readableRoot(root)),
  'files.read': ({ root, path }) => ({ text: readBundleFile(readableRoot(root), path) }),
  'files.logo': ({ root, path }) => readLogo(readableRoot(root), path),
}
