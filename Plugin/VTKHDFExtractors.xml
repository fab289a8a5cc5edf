<ServerManagerConfiguration>
  <ProxyGroup name="internal_writers">
    <Proxy name="VTKHDFCollecting" base_proxygroup="internal_writers" base_proxyname="VTKHDFRecording">
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="CollectSteps" command="SetCollectSteps" number_of_elements="1"
        default_values="1">
        <Documentation>Each write adds the current step to the file.</Documentation>
      </IntVectorProperty>
    </Proxy>

    <PWriterProxy name="VTKHDFGenericCollector" class="vtkVTKHDFGenericWriter"
      base_proxygroup="internal_writers" base_proxyname="VTKHDFCollecting">
      @AnyInput@
      @AsStructuredGrid@
    </PWriterProxy>

    <PWriterProxy name="VTKHDFStructuredGridCollector" class="vtkVTKHDFStructuredGridWriter"
      base_proxygroup="internal_writers" base_proxyname="VTKHDFCollecting">
      @GridInput@
    </PWriterProxy>
  </ProxyGroup>

  <ProxyGroup name="extract_writers">
    <DataExtractWriterProxy name="VTKHDFGeneric" label="VTKHDF Generic">
      <Documentation short_help="Extract all steps of any dataset into one VTKHDF file."
        long_help="Extract all steps of any dataset into one VTKHDF file.">
        Adds each step of any dataset to one VTKHDF file, which is complete after each step.
      </Documentation>

      <StringVectorProperty name="FileName" number_of_elements="1" default_values="{prefix}.vtkhdf">
        <Documentation>The file that takes all the steps.</Documentation>
      </StringVectorProperty>

      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VTKHDFGenericCollector"/>
        <ExposedProperties>
          <Property name="Input"/>
          <Property name="MeshMode"/>
          <Property name="CompressionLevel"/>
          <Property name="ExistingFile"/>
          <Property name="AsStructuredGrid"/>
          <Property name="LastError"/>
          <Property name="InitializedInfo"/>
          <Property name="Initialized"/>
        </ExposedProperties>
      </SubProxy>

      <Hints>
        <ShowInMenu category="Data"/>
      </Hints>
    </DataExtractWriterProxy>

    <DataExtractWriterProxy name="VTKHDFStructuredGrid" label="VTKHDF Structured Grid">
      <Documentation short_help="Extract all steps of a grid into one VTKHDF file."
        long_help="Extract all steps of a grid into one VTKHDF StructuredGrid file.">
        Adds each step of a grid to one VTKHDF StructuredGrid file, which is complete after each step.
      </Documentation>

      <StringVectorProperty name="FileName" number_of_elements="1" default_values="{prefix}.vtkhdf">
        <Documentation>The file that takes all the steps.</Documentation>
      </StringVectorProperty>

      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VTKHDFStructuredGridCollector"/>
        <ExposedProperties>
          <Property name="Input"/>
          <Property name="MeshMode"/>
          <Property name="CompressionLevel"/>
          <Property name="ExistingFile"/>
          <Property name="LastError"/>
          <Property name="InitializedInfo"/>
          <Property name="Initialized"/>
        </ExposedProperties>
      </SubProxy>

      <Hints>
        <ShowInMenu category="Data"/>
      </Hints>
    </DataExtractWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
