#!/bin/sh
printf 'half an ans'
exit 1
