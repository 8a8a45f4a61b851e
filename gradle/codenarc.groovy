// Likely mistakes in the build's own code.
ruleset {
    ruleset('rulesets/basic.xml')
    ruleset('rulesets/braces.xml')
    ruleset('rulesets/imports.xml') { MisorderedStaticImports(enabled: false) }
    ruleset('rulesets/unused.xml')
}
