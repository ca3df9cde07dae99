// Every command that needs no browser or network, from start to exit. Each round leaves the machine as it was.
import { atEachSize } from '../scale/machines'
import { inTurns, timed } from '../support/measure'

const COMMANDS = `
  plugins list
  plugins inspect kit-0
  plugins disable kit-2
  plugins enable kit-2
  plugins disable kit-2 --project
  projects list
  projects reset
  plugins install spare@shop --yes
  plugins uninstall spare
  plugins restore spare --yes
  plugins uninstall spare --purge --yes
  plugins install kit-3@shop --as second
  plugins uninstall second --purge --yes
  plugins update kit-2
  plugins update --check
  plugins pin kit-2
  plugins unpin kit-2
  plugins approve kit-0
  plugins configure kit-0
  plugins search kit
  plugins marketplace list shop
  plugins marketplace refresh
  mcp list
  mcp set mine {"command":"node"}
  mcp unset mine
  mcp probe kit-0
  mcp call kit-0__list_notes
  mcp logs kit-0
  skills list
  skills search review
  hooks list
  hooks emit command:new
  gateway status
  gateway restart
  context show
  context pin kit-4
  context unpin kit-4
  agents list
  agents refresh
  agents move-in claude-code --dry-run
  agents connect claude-desktop --yes
  agents disconnect claude-desktop
  agents import cursor --dry-run
  config set tools.mode all
  config get
  settings show
  export
  sync --check
  doctor`
  .trim()
  .split(/\n */)

export default function measure() {
  return atEachSize(async (machine) => {
    machine.folder('home/.cursor')
    const runs = COMMANDS.map((command) => () => timed(() => machine.json(...command.split(' '))))
    return new Map((await inTurns(3, ...runs)).map((time, index) => [COMMANDS[index], time]))
  })
}
