// A program in a browser starts no worker and no process.
export function preload(): void {}
export function sharePackages(): void {}
