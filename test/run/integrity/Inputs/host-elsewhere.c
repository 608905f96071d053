int elsewhere(int x) { return 2 * x; }
