#compdef paperaudit
# Completion of paperaudit for zsh.
_paperaudit() {
  local line
  local -a answer candidates
  answer=(${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
  case $answer in
    :files) compset -P '--[^=]##='; _files ;;
    :folders) compset -P '--[^=]##='; _files -/ ;;
    *)
      for line in $answer; do
        line=${${line//\\/\\\\}//:/\\:}
        candidates+=("${line/$'\t'/:}")
      done
      _describe paperaudit candidates
      ;;
  esac
}
if [[ $funcstack[1] == _paperaudit ]]; then
  _paperaudit "$@"
else
  compdef _paperaudit paperaudit
fi
