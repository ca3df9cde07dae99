import { describeAutomation } from '../../../shared/labels'
import type { ReviewedAutomation } from '../../../shared/views/review'
import { style } from './style'

const TITLES = {
  none: 'Automation',
  off: 'Automation, off until you switch it on',
  on: 'Automation, switched on',
  held: 'Automation, held until you switch it on again',
}

/** A section of the review. Each line of a command is indented, so that none can pass for one of ours. */
export function automationSection({ state, items }: ReviewedAutomation): [title: string, lines: string[]] {
  const lines = items.flatMap((item) => [
    `  ${item.isNew ? `${style.yellow('new')} ` : ''}${describeAutomation(item).replaceAll('\n', '\\n')}`,
    ...item.text.split('\n').map((line) => `    ${style.dim('│')} ${line}`),
  ])
  return [TITLES[state], lines]
}
