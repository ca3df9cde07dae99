import type { JsonObject } from '../../base'
import type { Bundle } from '../model'
import { defined, objectOf, textOf, textsOf } from '../values'

export type DisplayFacts = Pick<
  Bundle,
  'displayName' | 'version' | 'description' | 'author' | 'homepage' | 'license' | 'category' | 'keywords'
>

/** An earlier source wins each fact, and keywords add up. */
export function mergeFacts(sources: DisplayFacts[]): DisplayFacts {
  return {
    ...sources.reduce((winner, later) => ({ ...later, ...defined(winner) })),
    keywords: [...new Set(sources.flatMap(({ keywords }) => keywords))],
  }
}

/** What a manifest or a marketplace entry says for display, whichever vendor's keys it uses. */
export function displayFacts(values: JsonObject): DisplayFacts {
  const shown = objectOf(values.interface)
  const homepage = textOf(
    values.homepage ??
      shown.websiteURL ??
      shown.websiteUrl ??
      objectOf(values.repository).url ??
      values.repository,
  )
  return {
    displayName: textOf(values.displayName ?? values.display_name ?? shown.displayName),
    version: textOf(values.version),
    description: textOf(values.description) ?? textOf(shown.shortDescription),
    author: textOf(objectOf(values.author).name ?? values.author ?? values.publisher ?? shown.developerName),
    homepage: homepage && /^https?:\/\//i.test(homepage) ? homepage : undefined,
    license: textOf(values.license),
    category: textOf(values.category ?? shown.category),
    keywords: [...new Set([...textsOf(values.keywords), ...textsOf(values.tags)])],
  }
}
