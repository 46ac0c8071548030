i18n.gettext('orrery', preset: 'glib')
