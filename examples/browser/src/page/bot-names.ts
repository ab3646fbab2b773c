// What bots are called, by the backend and in a lobby. The page still marks each as a bot.

const NAMES = ["Meera", "Omar", "Lucie", "Tomás", "Noor", "Kofi"];

/** The names that nobody at the table has. */
export function botNames(...taken: (string | undefined)[]): string[] {
  return NAMES.filter((name) => !taken.some((each) => alike(each ?? "", name)));
}

export function alike(one: string, other: string): boolean {
  return one.localeCompare(other, "en", { sensitivity: "base" }) === 0;
}
