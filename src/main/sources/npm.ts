import { join } from 'node:path'
import type { Transform } from 'node:stream'
import pacote from 'pacote'
import type { Task } from '../../shared/views/common'
import { errorCode, LIMITS } from '../base'
import type { SourceOf } from '../store'
import { unpack } from './archive/unpack'
import { receive } from './download'
import type { Fetched } from './model'
import { npmOptions } from './npm-settings'

// Only registry packages: for a git or folder spec, pacote would run the package's `prepare` script.
const REGISTRY_ONLY = { allowGit: 'none', allowFile: 'none', allowDirectory: 'none', allowRemote: 'none' }

export async function fetchNpm(source: SourceOf<'npm'>, scratch: string, task: Task): Promise<Fetched> {
  const subject = `npm:${source.spec}`
  const file = join(scratch, 'package.tgz')
  const options = {
    ...(await npmOptions(source.registry)),
    ...REGISTRY_ONLY,
    ignoreScripts: true,
    cache: join(scratch, 'cache'),
    fetchRetries: 0,
  }
  await receive({ subject, file, maxBytes: LIMITS.archiveBytes }, task, async (save, signal) => {
    // A stream that is cut short fails twice, and nobody is reading by the second time.
    const read = (stream: Transform): Promise<void> => save(stream.on('error', () => {}))
    try {
      await pacote.tarball.stream(source.spec, read, { ...options, signal })
    } catch (error) {
      throw errorCode(error)?.startsWith('EALLOW')
        ? new Error('it is not the name of a registry package')
        : error
    }
  })
  const within = join(scratch, 'files')
  const name = source.spec.replace(/^@[^/]*\//, '').replace(/@.*/, '')
  return { folder: await unpack(file, within, subject, task), within, name }
}
