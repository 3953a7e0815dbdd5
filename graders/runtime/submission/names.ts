/** Names are matched without regard to letter case and underscores. */
export function folded(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
