/** What bots are called, by the backend and in a lobby. The page still marks each as a bot. */
export const BOT_NAMES = ["Meera", "Omar", "Lucie", "Tomás", "Noor", "Kofi"];
