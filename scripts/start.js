import { findElectron, hasDisplay, sandboxFlags, sandboxRemedy } from './electron-runtime.js'
import { attempt, installDependencies, installElectronLibraries, project, run } from './setup.js'

const WITHOUT_DISPLAY = `
There is no display, so the window cannot open. The command line does the same job:

  npx plugboard plugins marketplace list starter
  npx plugboard plugins install project-notes --marketplace starter
  npx plugboard plugins inspect project-notes
  npx plugboard agents connect claude-code
  npx plugboard --help
`

installDependencies()
run('npm', ['run', '--silent', 'build'])

if (hasDisplay) {
  const electron = findElectron()
  installElectronLibraries(electron)
  const args = [project, ...sandboxFlags, ...process.argv.slice(2)]
  process.exitCode = attempt(electron, args, { ELECTRON_RUN_AS_NODE: undefined })
  const remedy = process.exitCode !== 0 && sandboxRemedy(electron)
  if (remedy) console.error(`\n${remedy}`)
} else {
  console.log(WITHOUT_DISPLAY)
}
