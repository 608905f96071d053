/* Unchanged source, placed by -fhive-domain=. */
int shared_by_files = 7;
extern int *elsewhere;
extern int host_number;

const char version[] = "1.0";
int *const exported_table[] = {&shared_by_files, &host_number};

int read_elsewhere(void) { return *elsewhere; }
