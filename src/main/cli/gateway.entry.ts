// Imported on demand, so that the program is a chunk whose compiled code can be kept.
void import('./gateway-program').then(({ runGateway }) => runGateway(process.argv.slice(2)))
