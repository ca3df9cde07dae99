import type { Problem } from '../../../shared/views/problems'
import type { QueryState } from '../../bridge/query'
import { useProjectQuery } from '../../places/project'

export function useProblems(): QueryState<Problem[]> {
  return useProjectQuery('diagnostics.problems', {})
}

export function useProblemCount(): number | undefined {
  return useProblems().data?.length
}
