import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { moveInVerdict } from '../../../shared/verdicts'
import type { ErrorView } from '../../../shared/views/common'
import type { MoveInPreview } from '../../../shared/views/move-in'
import { PlugboardError } from '../../base'
import { moveIn, previewMoveIn, setAutomation, viewAutomation, type MoveInOptions } from '../../services'
import { currentHome } from '../../store'
import { canAsk, confirm } from '../ask'
import { showChanges } from '../output/agents'
import { automationSection } from '../output/automation'
import { inert, print } from '../output/print'
import { style } from '../output/style'

interface Options extends MoveInOptions {
  dryRun?: boolean
  automation?: boolean
  yes?: boolean
}

export async function moveInto(
  command: CommandUnknownOpts,
  agent: string,
  { dryRun, automation, yes, ...options }: Options,
): Promise<void> {
  const home = currentHome()
  const first = await previewMoveIn(home, agent, options)
  if (dryRun) return print(command, first, (preview) => showMove(preview, false))

  const asks = !yes && canAsk()
  for (const { id } of first.items.filter(({ waitsForAutomation }) => waitsForAutomation)) {
    if (!automation && !asks) break
    const { root, ...reviewed } = viewAutomation(home, id)
    process.stderr.write(`${style.bold(inert(id))}\n${automationSection(inert(reviewed))[1].join('\n')}\n`)
    if (automation || (await confirm(`Switch on the automation of ${inert(id)} in your agents?`)))
      await setAutomation(home, id, true, root)
  }
  if (asks) {
    const preview = inert(await previewMoveIn(home, agent, options))
    const isDeclined =
      preview.changes.length > 0 &&
      !(await confirm(`${showMove(preview, false)}\n\nSwitch them off in ${preview.name}?`))
    if (isDeclined) throw new PlugboardError('cancelled', `Nothing was changed in ${preview.name}.`)
  }
  const result = await moveIn(home, agent, options)
  const { ok, message } = moveInVerdict(result)
  const error: ErrorView | undefined = ok ? undefined : { code: 'not-moved', message }
  if (error) process.exitCode = 1
  print(command, { ...result, error }, (shown) => showMove(shown, true))
}

function showMove(preview: MoveInPreview, isDone: boolean): string {
  const { name, items, changes } = preview
  if (items.length === 0) return `${name} has nothing switched on that Plugboard has too.`
  const lines = items.flatMap(({ kind, id, stays, differences }) => [
    `${kind} ${style.bold(id)} ${stays ? `${style.yellow('stays')}: ${stays}` : style.green(isDone ? 'moved' : 'moves')}`,
    ...(stays ? [] : differences.map((text) => `  ${text}`)),
  ])
  const staying = items.filter(({ stays }) => stays)
  return [
    ...lines,
    showChanges(changes),
    staying.some(({ waitsForAutomation }) => waitsForAutomation) &&
      style.dim('--automation keeps their hooks and rules at work.'),
    staying.some(({ mayForce }) => mayForce) &&
      style.dim('--force accepts the loss, and moves them all the same.'),
    isDone && moveInVerdict(preview).hint,
  ]
    .filter(Boolean)
    .join('\n')
}
