<ServerManagerConfiguration>
  <ProxyGroup name="internal_writers">
    <!-- The properties that the writer, the filter and the extractor share. -->
    <Proxy name="VTKHDFStructuredGridSettings">
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="1">
          <DataType value="vtkStructuredGrid"/>
          <DataType value="vtkRectilinearGrid"/>
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Documentation>
          A structured, rectilinear or image grid, or a composite of the pieces of one.
        </Documentation>
      </InputProperty>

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
    <Proxy name="VTKHDFStructuredGridRecording"
           base_proxygroup="internal_writers" base_proxyname="VTKHDFStructuredGridSettings">
      <IntVectorProperty name="ExistingFile" command="SetExistingFile"
                         number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="2" text="Fail"/>
          <Entry value="0" text="Replace"/>
          <Entry value="1" text="Append"/>
        </EnumerationDomain>
        <Documentation>
          What to do about a file that is there before the first step. Later steps are always added
          to it, and so are those after a state file is loaded.
        </Documentation>
      </IntVectorProperty>

      <!-- A new proxy copies the 1 from the information property after its Input has been pushed.
           A state file has saved the 1, and pushes properties by name, so this one before Input. -->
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
  </ProxyGroup>

  <ProxyGroup name="writers">
    <PWriterProxy name="VTKHDFStructuredGridWriter" class="vtkVTKHDFStructuredGridWriter"
                  label="VTKHDF Structured Grid Writer"
                  base_proxygroup="internal_writers" base_proxyname="VTKHDFStructuredGridSettings">
      <Documentation short_help="Write a grid to one VTKHDF file."
                     long_help="Write all steps of a grid, from all ranks, to one VTKHDF file.">
        Writes a structured, rectilinear or image grid as a VTKHDF StructuredGrid. All time steps
        and all ranks go into one file, and what does not change is stored once.
      </Documentation>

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
          <Entry value="2" text="Fail"/>
        </EnumerationDomain>
        <Documentation>
          Replace keeps the old file until the new one is whole. Append adds the steps to it, each
          at its place in time, and replaces those of the same time.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <WriterFactory extensions="vtkhdf" file_description="VTKHDF Structured Grid Files"/>
      </Hints>
    </PWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
