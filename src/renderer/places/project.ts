import { create } from 'zustand'
import type { CallName, InputOf, OutputOf } from '../../shared/contract/calls'
import type { QueryState } from '../bridge/query'
import { useQuery } from '../bridge/use-query'

/** The root of the project that the screens speak of; absent for what holds everywhere. */
export const useProject = create<{ project?: string }>(() => ({}))

export const nameOfProject = (root: string): string => root.split(/[/\\]/).at(-1)!

/** Like `useQuery`, about the chosen project. */
export function useProjectQuery<Name extends CallName>(
  name: Name,
  input: Omit<InputOf<Name>, 'project'> | null,
): QueryState<OutputOf<Name>> {
  const { project } = useProject()
  return useQuery(name, input && ({ ...input, project } as InputOf<Name>))
}
