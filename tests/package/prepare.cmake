# Clears what an earlier run installed or cloned, and commits the files as they are now to a
# repository of their own, so that the test needs no git history and sees uncommitted changes.
file(REMOVE_RECURSE "${PREFIX}" "${REPOSITORY}" "${CLONE}")
foreach(part IN ITEMS CMakeLists.txt cmake include tests bench examples)
  file(COPY "${SOURCE}/${part}" DESTINATION "${REPOSITORY}")
endforeach()

# Under a git hook these would point at the developer's own repository.
foreach(variable IN ITEMS GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${variable}})
endforeach()
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)

function(git)
  execute_process(COMMAND "${GIT}" -c user.name=test -c user.email=test@example.invalid ${ARGN}
                  WORKING_DIRECTORY "${REPOSITORY}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()
git(init --quiet --initial-branch=main)
git(add .)
git(commit --quiet --message=Snapshot)
