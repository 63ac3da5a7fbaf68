/** Defined by web/assemble.js. */
declare const BUILT: { module: string; workers: { browserWorker: string; nodeWorker: string } };
