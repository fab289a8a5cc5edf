<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="PencilCodeReader" class="vtkPencilCodeReader" label="Pencil Code Reader"
      base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads Pencil Code snapshots."
        long_help="Reads the Pencil Code's snapshots and particles, binary or HDF5, in their true shape.">
        Open the VAR files of any one rank, such as data/proc0/VAR.., or data/allprocs/VAR..h5. The
        other ranks' files are found by themselves. PVAR files give particles. Points and vectors are
        Cartesian, whatever the run's coordinates. The magnetic field bb, the current jj, rho, TT, pp
        and the curl of each vector are derived as the solver does; tick them in the list of arrays.
      </Documentation>

      @PointArrays@
      @PencilView@
      @GridType@

      <IntVectorProperty name="GhostZones" command="SetGhostZones"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Keeps the outer ghost zones, flagged as ghosts.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasGrid"
            value="1"/>
        </Hints>
      </IntVectorProperty>

      @GridWindow@

      <Hints>
        <ReaderFactory extensions="h5" filename_patterns="VAR* PVAR* var.dat pvar.dat crash.dat"
          file_description="Pencil Code snapshots"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
