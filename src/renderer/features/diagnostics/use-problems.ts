import type { Problem } from '../../../shared/views/problems'
import type { QueryState } from '../../bridge/query'
import { useQuery } from '../../bridge/use-query'
import { useProject } from '../../places/project'

export function useProblems(): QueryState<Problem[]> {
  return useQuery('diagnostics.problems', { project: useProject().project })
}

export function useProblemCount(): number | undefined {
  return useProblems().data?.length
}
