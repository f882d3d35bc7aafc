# shellcheck shell=bash
# Completes flapcade's commands and options, and the names of its settings from the settings file.

_flapcade_settings() {
    awk '/^\[/ { section = $1 } /^#?[a-z0-9_]+ =/ { $0 = section "." $1; gsub(/[][#]/, ""); print $0 "=" }' \
        /etc/flapcade/flapcade.conf 2>/dev/null
}

_flapcade() {
    local current=$2 previous=$3 command='' word choices
    local commands='render replay check doctor scores plays collections audit export import link pin kiosk rescue theme bench'
    local options='--config --state --set --game --board --events --help --version'
    local outputs='--size --seconds --frames --every --wav'

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $word "* ]] && command=$word
    done
    case $command in
    render) options+=" $outputs --seed --script --bot" ;;
    replay) options+=" $outputs" ;;
    doctor) options+=' --report' ;;
    import) options+=' --yes' ;;
    scores | plays | collections | audit | link) options+=' --csv' ;;
    esac

    case $previous,$current in
    --config,* | --events,* | --script,* | --wav,* | replay,[!-]* | replay,) compopt -o default; return ;;
    --state,* | --frames,* | new,* | export,[!-]* | export, | import,[!-]* | import,) compopt -o dirnames; return ;;
    --seconds,* | --every,* | --seed,* | =,* | *,=) return ;;
    --game,*) choices='flap hop sling race' ;;
    --size,*) choices='800x480 1280x720 1920x1080 720x1280' ;;
    --set,*) compopt -o nospace; choices=$(_flapcade_settings) ;;
    *,-*) choices=$options ;;
    kiosk,*) choices='on off' ;;
    link,*) choices='status host join off key watch-key scores new-event course hide unhide forget' ;;
    scores,*) choices=today ;;
    theme,*) choices=new ;;
    *) [[ $command ]] && choices=$options || choices=$commands ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -F _flapcade flapcade
