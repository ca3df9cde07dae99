// Agents wait for `gateway serve`, so it is built apart from the other commands, as one chunk and not seventy.
import { serveGateway } from '../services'
import { register } from './commands/gateway'
import { runCli } from './program'

export function runGateway(args: string[]): Promise<void> {
  return runCli(args, () => Promise.resolve([{ register: (program) => register(program, serveGateway) }]))
}
