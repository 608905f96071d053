/* Compiled with no annotations, as another compiler would. */
int square(int);
int (*foreign_pointer)(int) = square;
