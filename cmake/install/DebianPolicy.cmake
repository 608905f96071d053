# CPack runs this on the staged files, to make them what Debian's policy expects.

set(usr "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(changelog "${usr}/share/doc/${CPACK_PACKAGE_NAME}/changelog")
file(WRITE "${changelog}"
     "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Built by CPack. The changes are listed in Hive's Git history.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides"
               "${usr}/share/lintian/overrides/${CPACK_PACKAGE_NAME}" COPYONLY)

file(GLOB pages "${usr}/share/man/man1/*.1")
execute_process(COMMAND gzip -9n "${changelog}" ${pages} COMMAND_ERROR_IS_FATAL ANY)
# The builder's umask must not decide who can read the installed files.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}"
                COMMAND_ERROR_IS_FATAL ANY)
