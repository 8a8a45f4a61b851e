<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Our packages, from the lowest. To keep them free of cycles, let each use only those listed before it,
     and those not listed, which use no other. The generated `routines` lies just above `bridge`. -->
<import-control pkg="dev.ferroblas" strategyOnMismatch="allowed">
  <disallow pkg="dev.ferroblas"/>
  <subpackage name="log">
    <allow pkg="dev\.ferroblas\.(environment)" regex="true"/>
  </subpackage>
  <subpackage name="config">
    <allow pkg="dev\.ferroblas\.(environment|log)" regex="true"/>
  </subpackage>
  <subpackage name="load">
    <allow pkg="dev\.ferroblas\.(layout|log)" regex="true"/>
  </subpackage>
  <subpackage name="stats">
    <allow pkg="dev\.ferroblas\.(log)" regex="true"/>
  </subpackage>
  <subpackage name="bytecode">
    <allow pkg="dev\.ferroblas\.(bytecode)" regex="true"/>
  </subpackage>
  <subpackage name="kernels">
    <allow pkg="dev\.ferroblas\.(kernels)" regex="true"/>
  </subpackage>
  <subpackage name="backend">
    <allow pkg="dev\.ferroblas\.(config|layout|load|log)" regex="true"/>
  </subpackage>
  <subpackage name="f2j">
    <allow pkg="dev\.ferroblas\.(bytecode|check|load|log)" regex="true"/>
  </subpackage>
  <subpackage name="route">
    <allow pkg="dev\.ferroblas\.(backend|config|environment|kernels|log|stats)" regex="true"/>
  </subpackage>
  <subpackage name="bridge">
    <allow pkg="dev\.ferroblas\.(backend|check|config|environment|f2j|layout|log|route|stats)" regex="true"/>
  </subpackage>
  <subpackage name="mllib">
    <!-- A replacement may use these two, but no other replacement. -->
    <allow pkg="dev\.ferroblas\.(log|mllib\.(patch|rows)|route|routines)" regex="true"/>
    <allow class="dev\.ferroblas\.mllib\.\w+\.\w+\.\w+" regex="true"/>
    <subpackage name="patch">
      <disallow pkg="dev.ferroblas.mllib.rows"/>
      <allow pkg="dev\.ferroblas\.(bytecode|config|environment|load|log|stats|status)" regex="true"/>
    </subpackage>
    <subpackage name="rows">
      <allow pkg="dev\.ferroblas\.(backend|bridge)" regex="true"/>
    </subpackage>
  </subpackage>
  <subpackage name="register">
    <allow pkg="dev\.ferroblas\.(bytecode|config|environment|load|log|mllib|status)" regex="true"/>
  </subpackage>
  <file name="Ferroblas">
    <allow pkg="dev\.ferroblas\.(backend|config|load|log|mllib|register|stats|status)" regex="true"/>
  </file>
  <subpackage name="spark">
    <allow pkg="dev\.ferroblas\.(backend|config|environment|load|log|mllib|register|route|stats|status)" regex="true"/>
    <allow pkg="dev\.ferroblas\.spark\.(activity|compare)" regex="true" local-only="true"/>
    <allow class="dev.ferroblas.Ferroblas"/>
    <subpackage name="report">
      <allow pkg="dev.ferroblas.spark.activity"/>
    </subpackage>
  </subpackage>
  <subpackage name="doctor">
    <allow pkg="dev\.ferroblas\.(backend|config|load|mllib|routines|status)" regex="true"/>
  </subpackage>
</import-control>
