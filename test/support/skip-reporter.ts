import { checkSkips } from './skips'

export default class SkipReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ relativeModuleId, children }) =>
      [...children.allTests('skipped')].map(({ fullName }) => `${relativeModuleId} > ${fullName}`),
    )
    if (!checkSkips(skipped)) process.exitCode = 1
  }
}
