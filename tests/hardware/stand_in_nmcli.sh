#!/bin/sh
# Answers as nmcli does, from the files beside it. It needs no other program.
here=${0%/*}
print() { while IFS= read -r line; do printf '%s\n' "$line"; done <"$here/$1"; }
shift 4 # --wait N --escape no
echo "$*" >>"$here/asked"
if [ -f "$here/failure" ]; then
  { read -r words && read -r status && read -r message; } <"$here/failure"
  case "$*" in *"$words"*) echo "$message" >&2 && exit "$status" ;; esac
fi
case "$*" in
  *"device status") print devices ;;
  *"connection show id tabletop-companion")
    [ -f "$here/profile" ] || { echo "Error: no such connection profile." >&2 && exit 10; }
    print profile ;;
  "connection add "* | "connection modify "*)
    while [ $# -gt 0 ]; do
      case $1 in *.ssid) name=$2 ;; *.psk) password=$2 ;; esac
      shift
    done
    printf '%s\n%s\n' "$name" "$password" >"$here/profile"
    [ ! -f "$here/devices-next" ] || print devices-next >"$here/devices" ;;
  "connection up "*) echo "wifi:$6:connected:$4" >"$here/devices" ;;
  "connection down "*) echo "wifi:wlan0:disconnected:" >"$here/devices" ;;
  *) echo "Error: argument '$1' not understood." >&2 && exit 2 ;;
esac
