<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <PWriterProxy name="VTKHDFGenericWriter" class="vtkVTKHDFGenericWriter"
      label="VTKHDF Generic Writer" base_proxygroup="internal_writers" base_proxyname="VTKHDFSaving">
      <Documentation short_help="Write any dataset to one VTKHDF file."
        long_help="Write all steps of any dataset, from all ranks, to one VTKHDF file.">
        Writes a grid, a mesh, or blocks of these and of surfaces and particles. All time steps and
        all ranks go into one file, and what does not change is stored once.
      </Documentation>

      <!-- A lone surface is left to ParaView's own writer, which keeps it as PolyData. -->
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type" composite_data_supported="1">
          <DataType value="vtkStructuredGrid"/>
          <DataType value="vtkRectilinearGrid"/>
          <DataType value="vtkImageData"/>
          <DataType value="vtkUnstructuredGrid"/>
          <DataType value="vtkExplicitStructuredGrid"/>
          <DataType value="vtkDataObjectTree"/>
        </DataTypeDomain>
        <Documentation>A grid, a mesh, or a composite dataset.</Documentation>
      </InputProperty>

      @AsStructuredGrid@

      <Hints>
        <WriterFactory extensions="vtkhdf" file_description="VTKHDF Files (SimHDF)"/>
      </Hints>
    </PWriterProxy>

    <PWriterProxy name="VTKHDFStructuredGridWriter" class="vtkVTKHDFStructuredGridWriter"
      label="VTKHDF Structured Grid Writer" base_proxygroup="internal_writers"
      base_proxyname="VTKHDFSaving">
      <Documentation short_help="Write a grid to one VTKHDF file."
        long_help="Write all steps of a grid, from all ranks, to one VTKHDF file.">
        Writes a structured, rectilinear or image grid as a VTKHDF StructuredGrid.
      </Documentation>

      @GridInput@
    </PWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
