/* Passed with -include to the library, whose source knows nothing of Hive. */
#pragma hive domain(vault)
#pragma hive entry(vault_ *)
