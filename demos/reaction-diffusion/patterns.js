// How fast food is added, and the chemical removed. Each pair keeps a pattern alive.
export const PATTERNS = {
  Coral: { feed: 0.0545, kill: 0.062 },
  Maze: { feed: 0.029, kill: 0.057 },
  'Dividing cells': { feed: 0.03, kill: 0.062 },
  Waves: { feed: 0.018, kill: 0.05 },
};
