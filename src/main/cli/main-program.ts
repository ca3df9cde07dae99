import { groupsFor } from './groups'
import { runCli } from './program'

export const runCommand = (args: string[]): Promise<void> => runCli(args, groupsFor)
