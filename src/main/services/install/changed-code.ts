import type { FileChange } from '../../../shared/views/review'
import { automationOf, effectOf, ROOT_VARIABLES, type Program } from '../../bundles'
import type { InstallRecord } from '../../store'
import type { Candidate } from './candidate'

const NO_CODE =
  /\.(mdx?|mdc|txt|rst|png|jpe?g|gif|svg|webp|ico)$|(^|\/)(licen[cs]e|notice|\.gitignore)$|(^|\/)(plugin|marketplace)\.json$/i

/**
 * The changed files that could alter what an approved command does. The approval itself stays, since the
 * command is the same.
 */
export function changedCode(
  { bundle, files }: Candidate,
  installed: InstallRecord,
  changes: FileChange[],
): string[] {
  const { approved } = installed.current
  const inRoot = new Set(files.map(([path]) => path.split('/', 1)[0]!.replace(/\.\w+$/, '')))
  const runsFiles = ({ command, args, env, cwd }: Program): boolean =>
    cwd !== undefined ||
    [command, ...args, ...Object.values(env)].some(
      (word) =>
        [...ROOT_VARIABLES, '__dirname'].some((name) => word.includes(name)) ||
        inRoot.has(word.replace(/^\.\//, '').replace(/(\.\w+)?([/\\].*)?$/, '')) ||
        word === '.',
    )
  const programs = [
    ...bundle.mcpServers.filter((server) => server.transport === 'stdio'),
    ...bundle.lspServers,
  ]
  const runsApproved =
    [...programs.filter(runsFiles), ...bundle.hookPacks].some((part) =>
      approved.includes(effectOf(part, bundle)),
    ) ||
    (installed.automation && automationOf(bundle).some(({ kind }) => kind !== 'rule'))
  return runsApproved ? changes.map(({ path }) => path).filter((path) => !NO_CODE.test(path)) : []
}
