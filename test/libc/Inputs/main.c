void test(const char *argument);

int main(int argc, char **argv) { test(argc > 1 ? argv[1] : ""); }
