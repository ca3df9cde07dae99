import { sha256 } from '../base'
import { slugOf } from '../bundles'

const LONGEST_NAME = 64
const PLAIN_NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/

/** A part's names: as written, in plain ASCII, and with the letters of other scripts kept. */
export interface PartName {
  name: string
  slug: string
  title: string
}

export const isInOtherScript = (name: string): boolean => /[^\p{Script=Latin}\P{L}]/u.test(name)

/** Gives names that differ from all that it gave before. */
export function partNamer(noun?: string): (name: string) => PartName {
  const given = new Set<string>()
  return (name) => {
    const slug = agentSkillName(name, (other) => given.has(other), noun)
    const inOwnScript = isInOtherScript(name) && slugOf(name)
    const title = inOwnScript && !given.has(inOwnScript) ? inOwnScript : slug
    given.add(slug).add(title)
    return { name, slug, title }
  }
}

/** A name that the Agent Skills standard accepts, numbered where `isTaken` says so. `noun` says what it is of. */
export function agentSkillName(
  text: string,
  isTaken: (name: string) => boolean = () => false,
  noun = 'skill',
): string {
  if (text.length <= LONGEST_NAME && PLAIN_NAME.test(text) && !isTaken(text)) return text
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
  // A name in another script must not depend on what else is installed.
  const stem = words?.join('-') ?? `${noun}-${sha256(text).slice(0, 6)}`
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : `-${count}`
    const name = stem.slice(0, LONGEST_NAME - suffix.length).replace(/-$/, '') + suffix
    if (!isTaken(name)) return name
  }
}

/** For an agent whose names are ASCII: the description keeps one in another script in sight. */
export function describedWithTitle({ slug, title, description }: PartName & { description: string }): string {
  return slug === title ? description : `${title}: ${description}`
}
