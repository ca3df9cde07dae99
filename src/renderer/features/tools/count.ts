import { useProjectQuery } from '../../places/project'

export function useToolCount(): number | undefined {
  return useProjectQuery('tools.count', {}).data
}
