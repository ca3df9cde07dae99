import { devNull } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import type { Task } from '../../../shared/views/common'
import { PlugboardError } from '../../base'
import { childEnvironment } from '../../processes'
import type { Home } from '../../store'

const PATIENCE_MS = 10 * 60_000

const OPTIONS = [
  '--ignore-scripts',
  // npm builds a git dependency by running its scripts, whatever it is told; without git it cannot.
  `--git=${join(devNull, 'git-dependencies-are-not-installed')}`,
  // npm 10 likewise runs the `prepare` script of a workspace or a local folder. This shell runs nothing.
  '--script-shell=/usr/bin/true',
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
]

export async function npmCi(home: Home, folder: string, { signal, onProgress }: Task): Promise<void> {
  onProgress?.({ message: 'Installing npm packages' })
  const { failed, code, stderr, shortMessage } = await execa('npm', ['ci', ...OPTIONS, '--prefix', folder], {
    // Not the bundle's folder, where Windows and version managers would look for which npm to run.
    cwd: home.dir,
    env: await childEnvironment(home),
    extendEnv: false,
    stdin: 'ignore',
    cancelSignal: signal,
    timeout: PATIENCE_MS,
    reject: false,
  })
  signal?.throwIfAborted()
  if (!failed) return
  const cause =
    code === 'ENOENT' ? 'npm was not found on the PATH.' : stderr.split('\n', 6).join('\n') || shortMessage
  throw new PlugboardError(
    'npm-failed',
    `The npm packages could not be installed, so nothing was changed.\n${cause}`,
  )
}
