import type { Remedy } from '../../shared/views/plugin'
import { PlugboardError } from '../base'
import type { Effective } from '../settings'

/** Codes of the errors that a launch finds in an entry itself. */
export const ENTRY_FAULTS = ['outside-root', 'missing-file', 'invalid-url', 'invalid-header', 'no-plugin']

/** Something that the user must supply before a server can work. */
export class SetupNeeded extends PlugboardError {
  constructor(
    readonly remedy: Remedy,
    message: string,
    hint?: string,
  ) {
    super(remedy.action === 'sign-in' ? 'sign-in-needed' : 'needs-setup', message, { hint })
  }
}

export function configureCommand({ id, plugin }: Pick<Effective<unknown>, 'id' | 'plugin'>): string {
  return `\`plugboard plugins configure ${plugin?.id ?? id}\``
}

export const trustHint = (project: string): string =>
  `If its files are safe to run, use \`plugboard trust ${project}\`.`

export function inSeconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(1))} s`
}
