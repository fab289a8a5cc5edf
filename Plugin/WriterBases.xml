<ServerManagerConfiguration>
  <ProxyGroup name="internal_writers">
    <!-- The properties that the writers, the filters and the extractors share. -->
    <Proxy name="VTKHDFSettings">
      <IntVectorProperty name="MeshMode" command="SetMeshMode"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Static"/>
          <Entry value="2" text="Fixed"/>
          <Entry value="3" text="Moving"/>
        </EnumerationDomain>
        <Documentation>
          Auto stores the mesh again only when it has changed, and Moving for every step. Fixed
          stores it once, and fails if it moves. Static writes the current step alone.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="CompressionLevel" command="SetCompressionLevel"
                         number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="9"/>
        <Documentation>
          0 for no compression. 1 is by far the fastest, and higher levels seldom save much more.
          Any HDF5 library reads the result.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="LastError" command="GetLastError" information_only="1">
        <SimpleStringInformationHelper/>
        <Documentation>Why the last write failed. It is empty after a success.</Documentation>
      </StringVectorProperty>
    </Proxy>

    <!-- For the filter and the extractor, which add to one file over many updates. -->
    <Proxy name="VTKHDFRecording"
           base_proxygroup="internal_writers" base_proxyname="VTKHDFSettings">
      <IntVectorProperty name="ExistingFile" command="SetExistingFile"
                         number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="2" text="Fail"/>
          <Entry value="0" text="Replace"/>
          <Entry value="1" text="Append"/>
          <Entry value="3" text="Restart"/>
        </EnumerationDomain>
        <Documentation>
          What to do about a file that is there before the first step. Restart keeps its steps
          before that one, and drops the rest. Later steps are always added to the file, and so are
          those after a state file is loaded.
        </Documentation>
      </IntVectorProperty>

      <!-- A new proxy copies the 1 from the information property after its Input has been pushed.
           A state file has saved the 1, and pushes properties by name, so this one before Input.
           ParaView tells a proxy in no other way that it is being restored. The tests of loading a
           state fail if that order changes. -->
      <IntVectorProperty name="InitializedInfo" information_only="1"
                         number_of_elements="1" default_values="1">
        <Documentation>The value that Initialized takes once the proxy is set up.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Initialized" command="SetInitialized"
                         information_property="InitializedInfo"
                         number_of_elements="1" default_values="0" panel_visibility="never">
        <Documentation>Tells a proxy that a state file restores from a new one.</Documentation>
      </IntVectorProperty>
    </Proxy>

    <!-- For Save Data. -->
    <Proxy name="VTKHDFSaving" base_proxygroup="internal_writers" base_proxyname="VTKHDFSettings">
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="WriteAllTimeSteps" command="SetWriteAllTimeSteps"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Write every time step, and not only the current one.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="MeshMode" value="1" inverse="1"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="ExistingFile" command="SetExistingFile"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Replace"/>
          <Entry value="1" text="Append"/>
          <Entry value="3" text="Restart"/>
          <Entry value="2" text="Fail"/>
        </EnumerationDomain>
        <Documentation>
          Replace keeps the old file until the new one is whole. Append adds the steps to it, each
          at its place in time, and replaces those of the same time. Restart also drops the file's
          steps from the first new time on.
        </Documentation>
      </IntVectorProperty>
    </Proxy>
  </ProxyGroup>
</ServerManagerConfiguration>
