# Not GNUInstallDirs: the program looks for share/ and libexec/ beside its own bin/.
install(TARGETS nvcc-cross RUNTIME DESTINATION bin COMPONENT programs)
install(TARGETS inspect RUNTIME DESTINATION libexec/nvcc-cross COMPONENT programs)
install(TARGETS dispatch twin-support DESTINATION libexec/nvcc-cross)
install(DIRECTORY ${shipped_folders} DESTINATION share/nvcc-cross PATTERN __pycache__ EXCLUDE)

install(FILES docs/man/nvcc-cross.1 DESTINATION share/man/man1)
install(FILES docs/man/nvcc-cross-rules.5 DESTINATION share/man/man5)
install(FILES packaging/completions/nvcc-cross.bash DESTINATION share/bash-completion/completions RENAME nvcc-cross)

# Debian's zsh reads only this folder under /usr, and every zsh reads site-functions under /usr/local.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${PROJECT_SOURCE_DIR}/packaging/completions/_nvcc-cross\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/\${folder}\")")

set(manual share/doc/nvcc-cross)
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION ${manual} OPTIONAL)
install(DIRECTORY docs DESTINATION ${manual} OPTIONAL PATTERN man EXCLUDE)
# By name, to leave out what building them in place has written.
install(DIRECTORY examples/command-line examples/squares examples/make examples/findcuda examples/cmake examples/meson
                  examples/wheel examples/crate examples/docker
        DESTINATION ${manual}/examples
        FILES_MATCHING REGEX "/([A-Za-z]+\\.(cu|cpp|h|rs|toml)|Makefile|Dockerfile|CMakeLists\\.txt|meson\\.build)$"
        PATTERN build EXCLUDE PATTERN target EXCLUDE)
install(FILES examples/README.md DESTINATION ${manual}/examples)
