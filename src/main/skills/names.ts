import { sha256 } from '../base/hash'

const LONGEST_NAME = 64

/** A name that the Agent Skills standard accepts, numbered where `isTaken` says so. */
export function agentSkillName(text: string, isTaken: (name: string) => boolean = () => false): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
  // A name in another script must not depend on what else is installed.
  const stem = words?.join('-') ?? `skill-${sha256(text).slice(0, 6)}`
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : `-${count}`
    const name = stem.slice(0, LONGEST_NAME - suffix.length).replace(/-$/, '') + suffix
    if (!isTaken(name)) return name
  }
}
