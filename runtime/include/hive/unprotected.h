/* `hive-cc -E -DHIVE_DISABLE` includes this empty file. Its line marker tells a
 * compiler cache that the build is not the protected one. */
