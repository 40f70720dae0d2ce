/** The platform's worker as one script, which web/build/package.js puts in. */
declare const WORKER_SCRIPT: string;
