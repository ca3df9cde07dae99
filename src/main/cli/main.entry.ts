// Imported on demand, so that the program is a chunk whose compiled code can be kept.
void import('./main-program').then(({ runCommand }) => runCommand(process.argv.slice(2)))
