translations = i18n.gettext('orrery', preset: 'glib')[0]

# What a user needs, without the tests.
alias_target('programs', programs, translations)
